#!/bin/sh
# Makes the embedded fonts from Debian's fonts-inter (4.0 beta 7) and
# fonts-jetbrains-mono (2.242), with python3-fonttools. They keep Latin, Greek,
# Cyrillic and common symbols; the system's fonts supply the rest. Ligatures go,
# so that "->" and "!=" are shown as they were written.
set -eu
cd "$(dirname "$0")"

text=20-7E,A0-17F,1A0-1B0,218-21B,300-30C,323,384-3CE,400-45F,490-491,1E9E,1EA0-1EF9
symbols=2010-2027,2030-203A,20AC,2122,2190-2195,21D2,2212,2248,2260,2264-2265,2318,25CB,25CF,2713,2717,FFFD
boxes=2500-259F

subset() {
	/usr/bin/python3 -m fontTools.subset "/usr/share/fonts/$1" --output-file="$(basename "$1")" \
		--unicodes="$2" --layout-features=kern,mark,mkmk,ccmp --name-IDs='*' \
		--no-hinting --notdef-outline
}

for style in Regular SemiBold Italic SemiBoldItalic; do
	subset "opentype/inter/Inter-$style.otf" "$text,$symbols"
done
subset truetype/jetbrains-mono/JetBrainsMono-Regular.ttf "$text,$symbols,$boxes"
