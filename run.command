#!/bin/sh
# The same as run, for a double click on a Mac. The Finder opens a .command file in Terminal.
exec sh "$(dirname -- "$0")/run" "$@"
