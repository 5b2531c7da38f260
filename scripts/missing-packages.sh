#!/bin/sh
# Prints the Debian packages that the given jobs need and this system lacks.
# Usage: missing-packages.sh runtime|build|demo|test|node|PACKAGE...
set -eu
[ "$(uname)" = Linux ] || exit 0

# Its name changed with Debian 13 and Ubuntu 24.04.
alsa=$(dpkg-query -W -f '${Package}' libasound2t64:"$(dpkg --print-architecture 2>/dev/null)" 2>/dev/null || echo libasound2)

runtime="$alsa libegl1 libgles2 libgl1-mesa-dri libwayland-client0 libwayland-cursor0 libwayland-egl1
libx11-xcb1 libxcursor1 libxfixes3 libxkbcommon-x11-0"

build="gcc libc6-dev pkg-config libasound2-dev libegl1-mesa-dev libffi-dev libgles2-mesa-dev libvulkan-dev
libwayland-dev libx11-dev libx11-xcb-dev libxcursor-dev libxfixes-dev libxkbcommon-x11-dev"

demo="$runtime libegl-mesa0 imagemagick openbox xdotool xvfb"

node="nodejs npm"
if command -v npm >/dev/null; then
	node=""
fi

test="$build $demo $node
mmdebstrap debian-archive-keyring
dbus dunst libglib2.0-bin libnotify-bin
libasound2-plugins pulseaudio pulseaudio-utils
fonts-dejavu-core fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core
openssh-client openssh-server
zbar-tools
i3-wm metacity weston wmctrl x11-utils x11-xkb-utils x11-xserver-utils xclip
git tmux xterm
ibus ibus-hangul ibus-libpinyin fcitx5 fcitx5-hangul fcitx5-pinyin
"

wanted=""
for job in "$@"; do
	case $job in
	runtime) wanted="$wanted $runtime" ;;
	build) wanted="$wanted $build" ;;
	demo) wanted="$wanted $demo" ;;
	test) wanted="$wanted $test" ;;
	node) wanted="$wanted $node" ;;
	*) wanted="$wanted $job" ;;
	esac
done

[ -n "${wanted# }" ] || exit 0

# shellcheck disable=SC2086 # the list is split into words on purpose
if ! command -v apt-get >/dev/null; then
	echo "This needs your distribution's equivalents of these Debian packages:" $wanted >&2
	exit 0
fi
# shellcheck disable=SC2086 # the list is split into words on purpose
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' $wanted 2>/dev/null | sed -n 's/^installed //p')
for package in $wanted; do
	echo "$package"
done | sort -u | grep -vxF "$installed" | xargs -r
