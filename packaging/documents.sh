#!/bin/sh
# Writes the documents that packages must carry: the licences of everything
# compiled into the programs, and Debian's changelog.
# Usage: packaging/documents.sh FOLDER VERSION
set -eu

out=$1 version=$2
owner=$(cat packaging/owner)

notice() {
	printf '\n==== %s ====\n\n' "$1"
	cat "$2"
}

modules() {
	for system in linux darwin windows; do
		CGO_ENABLED=1 GOOS=$system go list -deps \
			-f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/...
	done
}

notices() {
	echo "Ring's programs include the following work by others."
	notice Go "$(go env GOROOT)/LICENSE"
	notice "The fonts Inter and JetBrains Mono" internal/window/typeset/fonts/OFL.txt
	notice "The Go fonts, which Gio embeds" "$(go list -m -f '{{.Dir}}' golang.org/x/image)/font/gofont/ttfs/README"
	list=$(modules)
	echo "$list" | sort -u | while read -r module folder; do
		files=$(find "$folder" -maxdepth 1 -name 'LICEN[CS]E*' -o -maxdepth 1 -name 'NOTICE*')
		if [ -z "$files" ]; then
			echo "$module has no licence file in $folder" >&2
			exit 1
		fi
		echo "$files" | sort | while read -r file; do notice "$module" "$file"; done
	done
}

mkdir -p "$out"
notices >"$out/THIRD-PARTY-NOTICES"
gzip -9n >"$out/changelog.Debian.gz" <<EOF
ring-mcp ($(echo "$version" | sed 's/-/~/')-1) unstable; urgency=medium

  * See https://github.com/$owner/ring-mcp/releases

 -- The Ring MCP authors <$owner@users.noreply.github.com>  $(git log -1 --format=%cD)
EOF
