#!/bin/sh
# Stands in for Unity in the tests. It checks its command line and the project, then does as the files beside it say.
set -eu
here=$(dirname "$0")
switches=
while [ $# -gt 0 ]; do
  case $1 in
    -projectPath) project=$2; shift ;;
    -testResults) results=$2; shift ;;
    -logFile) log=$2; shift ;;
    *) switches="$switches $1" ;;
  esac
  shift
done
[ "$switches" = " -batchmode -nographics -runTests -testPlatform PlayMode -forgetProjectPath" ]
[ -d "$project/Assets" ]
[ -f "$project/Packages/com.hitpair.core/package.json" ]
cp "$project/Packages/manifest.json" "$project/ProjectSettings/ProjectVersion.txt" "$here"

if [ -f "$here/log" ]; then cp "$here/log" "$log"; fi
if [ -f "$here/console" ]; then cat "$here/console" >&2; fi
if [ -f "$here/results" ]; then cp "$here/results" "$results"; fi
if [ -f "$here/hang" ]; then exec sleep 600; fi
if [ -f "$here/status" ]; then exit "$(cat "$here/status")"; fi
