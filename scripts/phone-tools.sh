#!/bin/sh
# Gets the phone's tests an ntfy server and a Chromium, as .tools/NAME/bin/NAME.
# Both come from Debian, each with its own libraries: the stable releases have no
# ntfy that can withdraw a message (2.16), and Ubuntu has Chromium only as a snap.
set -eu
cd "$(dirname "$0")/.."
command -v apt-get >/dev/null || exit 0 # elsewhere both must be on the PATH

# unpack SUITE PACKAGE fills .tools/PACKAGE/debian, and runs none of the packages' scripts.
unpack() {
	echo "Unpacking Debian's $2 into .tools/$2, without installing." >&2
	rm -rf ".tools/$2"
	mkdir -p ".tools/$2/bin"
	scripts/debian-root.sh --quiet --mode=chrootless --skip=check/chrootless --variant=extract \
		--aptopt='DPkg::Inhibit-Shutdown "false"' --include="$2" "$1" ".tools/$2/debian"
}

# launcher NAME COMMAND writes the script that starts it.
launcher() {
	# shellcheck disable=SC2016 # the launcher expands them
	printf '#!/bin/sh\ndebian=${0%%/*}/../debian\nlib=$debian/usr/lib/%s-linux-gnu\n%s "$@"\n' "$(uname -m)" "$2" >".tools/$1/bin/$1"
	chmod +x ".tools/$1/bin/$1"
}

# shellcheck disable=SC2016 # the launcher expands them
if [ ! -x .tools/ntfy/bin/ntfy ]; then
	unpack forky ntfy
	launcher ntfy 'exec "$lib"/ld-linux* --library-path "$lib" "$debian/usr/bin/ntfy"'
fi

# Chromium starts itself again, so it must run on the system's C library.
# shellcheck disable=SC2016 # the launcher expands them
if [ ! -x .tools/chromium/bin/chromium ] && [ ! -x /usr/bin/chromium ]; then
	unpack bookworm chromium
	(cd .tools/chromium/debian && cp -a lib/. usr/lib && cd "usr/lib/$(uname -m)-linux-gnu" && rm -f ld-* libc.so* libm.so* libdl.so* libpthread.so* libresolv.so* librt.so* libnss_*)
	launcher chromium 'LD_LIBRARY_PATH=$lib:$lib/pulseaudio exec "$debian/usr/lib/chromium/chromium"'
fi
