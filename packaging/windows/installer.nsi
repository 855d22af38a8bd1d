; The installer and its uninstaller. The build defines APP, REMOVALS, KILOBYTES and QUICK.

!if ${QUICK} == True
    SetCompressor zlib
!else
    SetCompressor /SOLID lzma
    SetCompressorDictSize 32
!endif

!include common.nsh
!include MUI2.nsh
!include WinVer.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define WINDOW "${NAME}-window.exe"
!define UNINSTALLER "${NAME}-uninstall.exe"
!define WINDOW_LINK "$SMPROGRAMS\${NAME}.lnk"
!define PROMPT_LINK "$SMPROGRAMS\${NAME} command line.lnk"
!define TASKBAR_ID "PerceptronGui.App" ; as in ui/application.py

InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}"
AllowSkipFiles off

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW}"
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed from this folder. Your own files stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilEnded PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is running. Save your work, close it, and press Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilClosed FOLDER
    !insertmacro WaitUntilEnded "${FOLDER}\${PYTHON}\pythonw.exe"
    !insertmacro WaitUntilEnded "${FOLDER}\${PYTHON}\python.exe"
!macroend

; Only a copy's own uninstaller knows its files. With _?= it runs in place, so it can be waited for.
!macro RemoveCopy FOLDER
    ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
        DetailPrint "Removing the older copy"
        ClearErrors
        ExecWait '"${FOLDER}\${UNINSTALLER}" /S _?=${FOLDER}' $0
        ${If} ${Errors}
        ${OrIf} $0 != 0
            !insertmacro Refuse "The older copy in ${FOLDER} could not be removed."
        ${EndIf}
        Delete "${FOLDER}\${UNINSTALLER}"
        RMDir "${FOLDER}"
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Refuse "${NAME} needs Windows 10 or later."
    ${EndIf}
FunctionEnd

Function CheckFolder
    ${If} ${FileExists} "$INSTDIR\${PYTHON}\python.exe"
    ${AndIfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
        !insertmacro Refuse "This folder holds a portable copy of ${NAME}. Choose another folder."
    ${EndIf}
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        !insertmacro Refuse "You can't write to this folder. Choose another folder."
    ${EndIf}
    Delete $0
FunctionEnd

; With the window's own ID, the link and the window share one button when pinned to the taskbar.
Function SetTaskbarId
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IShellLink} r0 ""
    ${IUnknown::QueryInterface} $0 '("${IID_IPersistFile}",.r1)'
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}",.r2)'
    ${IPersistFile::Load} $1 '("${WINDOW_LINK}",2)' ; to read and write
    System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.r3'
    System::Call '*(&w64 "${TASKBAR_ID}")p.r4'
    System::Call '*(i ${VT_LPWSTR},i,p r4,p)p.r5' ; a PROPVARIANT
    ${IPropertyStore::SetValue} $2 '($3,$5)'
    ${IPropertyStore::Commit} $2 ""
    ${IPersistFile::Save} $1 '("${WINDOW_LINK}",1)'
    ${IUnknown::Release} $2 ""
    ${IUnknown::Release} $1 ""
    ${IUnknown::Release} $0 ""
FunctionEnd

Section
    ${If} ${Silent} ; there was no page to check it
        Call CheckFolder
    ${EndIf}
    ReadRegStr $R0 HKCU "${KEY}" InstallLocation
    ${If} $R0 == ""
        StrCpy $R0 $INSTDIR
    ${EndIf}
    !insertmacro WaitUntilClosed $R0
    !insertmacro WaitUntilClosed $INSTDIR
    !insertmacro RemoveCopy $R0
    !insertmacro RemoveCopy $INSTDIR

    ; The uninstaller comes first, so that it can also remove an installation that was cut short.
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\${WINDOW}"
    WriteRegStr HKCU "${KEY}" Publisher "The ${NAME} authors"
    WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${KEY}" NoModify 1
    WriteRegDWORD HKCU "${KEY}" NoRepair 1

    DetailPrint "Copying the files"
    SetDetailsPrint none
    File /r "${APP}/*"
    SetDetailsPrint both

    SetOutPath "$DOCUMENTS" ; where the links start
    CreateShortcut "${WINDOW_LINK}" "$INSTDIR\${PYTHON}\pythonw.exe" "-m perceptron_gui" \
        "$INSTDIR\${WINDOW}" 0 SW_SHOWNORMAL "" "Watch a perceptron learn"
    Call SetTaskbarId
    CreateShortcut "${PROMPT_LINK}" "$SYSDIR\cmd.exe" '/k call "$INSTDIR\${PYTHON}\prompt.cmd"'
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed $INSTDIR
    SetDetailsPrint none
    !include "${REMOVALS}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir "$INSTDIR"
    ReadRegStr $0 HKCU "${KEY}" InstallLocation
    ${If} $0 == $INSTDIR ; or they belong to another copy
        Delete "${WINDOW_LINK}"
        Delete "${PROMPT_LINK}"
        DeleteRegKey HKCU "${KEY}"
    ${EndIf}
SectionEnd
