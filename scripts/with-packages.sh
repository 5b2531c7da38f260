#!/bin/bash
# Runs a command as if the packages of the given jobs were installed. The missing
# ones are unpacked into .tools/packages, and only that command sees them.
# With --apart it cannot see other processes either, and none of its own outlives it.
# Usage, from the root of the checkout: with-packages.sh [--apart] JOB... -- COMMAND...
set -euo pipefail

namespaces=(--mount) apart="" jobs=()
while [ "$1" != -- ]; do
	case $1 in
	--apart) apart=yes namespaces+=(--pid --kill-child --mount-proc) ;;
	*) jobs+=("$1") ;;
	esac
	shift
done
shift

missing=$(scripts/missing-packages.sh "${jobs[@]}")
if [ -z "$missing$apart" ] || [ "$(uname)" != Linux ]; then
	exec "$@"
fi
root=$PWD/.tools/packages/$(IFS=+ && echo "${jobs[*]}")

as_root() { unshare "${namespaces[@]}" scripts/overlay.sh "$root" "$@"; }

as_user() {
	unshare --map-root-user "${namespaces[@]}" scripts/overlay.sh "$root" \
		unshare --map-user="$(id -u)" --map-group="$(id -g)" "$@"
}

# Only the mounting is done as root. sudo drops the environment, so a file carries it.
through_sudo() {
	environment=$(mktemp)
	trap 'rm -f "$environment"' EXIT
	export -p >"$environment"
	# shellcheck disable=SC2016 # the inner shell expands them
	sudo unshare "${namespaces[@]}" scripts/overlay.sh "$root" \
		setpriv --reuid="$(id -u)" --regid="$(id -g)" --init-groups \
		env -i /bin/bash -c 'source "$0" && rm "$0" && exec "$@"' "$environment" "$@"
}

can_mount() {
	# shellcheck disable=SC2016 # the inner shell expands it
	"$@" "${namespaces[@]}" sh -c 'mount --no-mtab -t overlay -o lowerdir=/usr:/etc overlay /usr' 2>/dev/null
}

sudo_can_mount() {
	echo "This system allows no user namespace, so sudo mounts the packages. The command runs as you." >&2
	sudo true || exit
	can_mount sudo unshare
}

if can_mount unshare; then
	enter=as_root
elif [ "$(id -u)" != 0 ] && can_mount unshare --map-root-user; then
	enter=as_user
elif [ -z "$missing" ]; then
	exec "$@"
elif [ "$(id -u)" != 0 ] && sudo_can_mount; then
	enter=through_sudo
else
	# Not even root may mount, so this is a container, with no desktop to disturb.
	scripts/install-packages.sh "${jobs[@]}"
	exec "$@"
fi

# What was unpacked fits only the system as it was then.
stamp="$root $missing $(cat scripts/unpack-packages.sh /var/lib/dpkg/status 2>/dev/null | cksum || true)"
if [ -z "$missing" ]; then
	rm -rf "$root"
elif [ "$stamp" != "$(cat "$root/stamp" 2>/dev/null)" ]; then
	# shellcheck disable=SC2086 # the list is split into words on purpose
	scripts/unpack-packages.sh "$root" $missing
	schemas=/usr/share/glib-2.0/schemas
	if compgen -G "$root$schemas/*.xml" >/dev/null; then
		$enter glib-compile-schemas --targetdir "$root$schemas" "$schemas" 2>/dev/null
	fi
	echo "$stamp" >"$root/stamp"
fi
$enter "$@"
