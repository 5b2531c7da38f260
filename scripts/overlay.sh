#!/bin/bash
# Lays FOLDER/usr and FOLDER/etc over the system's, and runs a command.
# with-packages.sh calls it in a mount namespace, so no other process sees that.
# Usage: overlay.sh FOLDER COMMAND...
set -euo pipefail

root=$1
shift
for dir in usr etc; do
	[ -d "$root/$dir" ] || continue
	env -C "$root" mount --no-mtab -t overlay -o "lowerdir=$dir:/$dir" overlay "$dir"
	# An overlay is read-only, and leaves out mounts such as a container's /etc/hosts.
	while read -r path; do
		[[ $path != /$dir/* ]] || mount --no-mtab --rbind "$path" "$root$path"
	done < <(findmnt --list --noheadings --output TARGET && pwd)
	mount --no-mtab --move "$root/$dir" "/$dir"
done

# No exec: as the first process of a namespace, this shell must collect the orphans.
"$@"
exit
