@echo off
rem Runs pytest in the checkout, setting up whatever is missing first.
setlocal
call "%~dp0scripts\find-python.cmd"
if %errorlevel% equ 0 %PERCEPTRON_PYTHON% "%~dp0scripts\launch.py" test %*
exit /b %errorlevel%
