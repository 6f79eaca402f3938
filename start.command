#!/bin/sh
# On a Mac or Linux, double-click this to start Trashed.
fail() {
  printf '%sPress Enter to close. ' "${1:+$1 }" >&2
  read -r _
  exit 1
}
cd "$(dirname "$0")" && [ -f scripts/serve ] || fail "Unpack the whole download, and start this file in its folder."

# Take a Python that will do, or else one that can say why not.
python="" IFS=:
for folder in $PATH; do
  # Apple's own is too old, or a stub that asks to install developer tools.
  [ "$folder" = /usr/bin ] && [ "$(uname)" = Darwin ] && continue
  "$folder/python3" -c "import secrets" 2>/dev/null && python=$folder/python3 &&
    "$python" scripts/_computer.py 2>/dev/null && break
done
[ -n "$python" ] || fail "Trashed needs Python. Install it from https://www.python.org/downloads/ and start Trashed again."

"$python" scripts/serve --host 0.0.0.0 --open "$@" || fail
