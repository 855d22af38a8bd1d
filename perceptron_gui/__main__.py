from perceptron_gui.cli import start

start()
