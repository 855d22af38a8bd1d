@"%~dp0perceptron-gui-python\python.exe" -m perceptron_gui %*
