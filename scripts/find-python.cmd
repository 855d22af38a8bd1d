@echo off
rem Sets PERCEPTRON_PYTHON to any Python for launch.py, which does the rest.
rem Each is tried, because Windows has a python.exe that only advertises its store.
rem Anaconda leaves itself off the PATH, so its usual folders are tried too.
for %%P in (py python "%USERPROFILE%\anaconda3\python.exe" "%USERPROFILE%\miniconda3\python.exe") do (
    %%P -c "import sys; sys.exit(sys.hexversion < 0x03080000)" >nul 2>nul && (
        set PERCEPTRON_PYTHON=%%P
        exit /b 0
    )
)
echo perceptron-gui needs Python. Install Python 3.13 from python.org, then try again. 1>&2
exit /b 2
