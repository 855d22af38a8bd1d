@echo off
rem The Start menu runs this in a new prompt. It changes PATH for that prompt only.
for %%F in ("%~dp0..") do set "PATH=%%~fF;%PATH%"
echo Try: perceptron-gui train --example iris
echo For help: perceptron-gui --help
