@echo off
rem Opens the app, or runs one of its commands, setting up whatever is missing first.
setlocal
call "%~dp0scripts\find-python.cmd"
if %errorlevel% equ 0 %PERCEPTRON_PYTHON% "%~dp0scripts\launch.py" app %*
set status=%errorlevel%
rem After a double click, the console would close on the message.
if %status% neq 0 if "%~1"=="" pause
exit /b %status%
