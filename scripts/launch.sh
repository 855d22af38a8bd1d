#!/bin/sh
# Finds any Python for launch.py, which does the rest.
scripts=$(dirname -- "$0")
for python in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 8))' 2>/dev/null; then
        exec "$python" "$scripts/launch.py" "$@"
    fi
done
echo "perceptron-gui needs Python. Install Python 3.13 from python.org, then try again." >&2
exit 2
