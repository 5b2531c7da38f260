#!/bin/bash
# Unpacks packages, and those of their dependencies that the system lacks, into
# FOLDER/usr and FOLDER/etc. It needs no root, and runs none of their scripts.
# Usage: unpack-packages.sh FOLDER PACKAGE...
set -euo pipefail
umask 022

root=$1
shift
state=$(dirname "$root")/apt
mkdir -p "$state/lists/partial" "$state/archives/partial"

# The system's sources and proxy apply. Its hooks, which tell the desktop of updates, do not.
cat >"$state/apt.conf" <<CONF
#clear APT::Update;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear Acquire::IndexTargets::deb::DEP-11-icons-small;
#clear Acquire::IndexTargets::deb::DEP-11-icons;
#clear Acquire::IndexTargets::deb::CNF;
#clear AptCli;
#clear Binary::apt::AptCli;
Acquire::Languages "none";
APT::Sandbox::User "$(id -un)";
APT::Install-Recommends "false";
Debug::NoLocking "true";
Dir::State::lists "$state/lists";
Dir::State::extended_states "$state/extended_states";
Dir::Cache "$state";
Dir::Log "$state";
CONF

echo "Unpacking into ${root#"$PWD/"}, without installing: $*" >&2
apt-get -qq -c "$state/apt.conf" update >&2 || true # one broken source need not matter
apt-get -qq -c "$state/apt.conf" clean
apt-get -qq -c "$state/apt.conf" install --download-only "$@" >&2

rm -rf "$root"
mkdir -p "$root"/{etc/fonts/conf.d,usr/{bin,lib,lib64,sbin}}
ln -s usr/{bin,lib,lib64,sbin} "$root"
# shellcheck disable=SC2016 # the inner shell expands them
printf '%s\0' "$state"/archives/*.deb | xargs -0 -n 1 -P "$(nproc)" bash -o pipefail -c \
	'dpkg-deb --fsys-tarfile "$1" | tar -x -C "$0" --keep-directory-symlink --no-same-owner --no-same-permissions' "$root"
apt-get -qq -c "$state/apt.conf" clean

# The rest is what the packages' scripts would have done.
for program in "$root"/usr/bin/*-im?.q16; do
	[ ! -e "$program" ] || ln -s "${program##*/}" "${program%-im?.q16}"
done
echo "<fontconfig><cachedir>$root/font-cache</cachedir></fontconfig>" >"$root/etc/fonts/conf.d/00-cache.conf"
if [ ! -s /etc/machine-id ]; then
	tr -d - </proc/sys/kernel/random/uuid >"$root/etc/machine-id"
fi
if [ "$(id -u)" != 0 ]; then
	# sshd gives each terminal to this group, which a user namespace does not have.
	grep -v '^tty:' /etc/group >"$root/etc/group"
elif ! id sshd &>/dev/null; then
	cat /etc/passwd - <<<'sshd:x:65533:65534::/run/sshd:/usr/sbin/nologin' >"$root/etc/passwd"
fi
