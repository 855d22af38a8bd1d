; What installer.nsi and window.nsi share. The build defines VERSION and OUTPUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh

!define NAME "perceptron-gui"
!define PYTHON "${NAME}-python"

Name "${NAME}"
OutFile "${OUTPUT}"

VIProductVersion "0.0.0.0" ; NSIS wants four numbers here. Windows shows the text below.
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME}"
VIAddVersionKey LegalCopyright "The ${NAME} authors"

!macro Refuse MESSAGE
    MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend
