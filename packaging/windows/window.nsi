; perceptron-gui-window.exe: opens the window with no console, from wherever its folder is.

!include common.nsh
!include FileFunc.nsh

Icon icon.ico
SilentInstall silent

Section
    ${GetParameters} $0
    ClearErrors
    Exec '"$EXEDIR\${PYTHON}\pythonw.exe" -m perceptron_gui $0'
    ${If} ${Errors}
        !insertmacro Refuse "${NAME} can't start without the folder ${PYTHON} beside it. \
            If this is a zip file, extract all of it first."
    ${EndIf}
SectionEnd
