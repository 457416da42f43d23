#!/bin/bash
# build.sh RELEASE: a fresh card for the virtual Pi in this folder: root.img, boot.img, vmlinuz, initrd.
set -euo pipefail
umask 022
release=$1 here=$(dirname "$(readlink -f "$0")") out=$PWD
export WORK=$out/work PATH=$PATH:/usr/sbin:/sbin
"$here/root.sh" "$release"
"$here/kernel.sh" "$release"

cd "$WORK/root"
cp -rT "$here/etc" etc
mkdir -p boot/firmware etc/systemd/system/multi-user.target.wants
ln -s ../agent.service etc/systemd/system/multi-user.target.wants
for unit in getty.target {systemd-{binfmt,hwdb-update,journal-catalog-update,firstboot},ldconfig}.service; do
    ln -sf /dev/null "etc/systemd/system/$unit" # slow, and of no use here
done
systemd-machine-id-setup --root="$PWD"
systemd-sysusers --root="$PWD"
install -d -m 700 -o 1000 -g 1000 home/pi

if [[ $release != bookworm ]]; then
    # Only Raspberry Pi OS has python3-lgpio, so PyPI's build for Python 3.11 stands in for it.
    "$PYTHON" -m pip install --quiet --no-compile --target usr/lib/python3/dist-packages \
        --only-binary :all: --python-version 3.11 --platform manylinux_2_34_aarch64 lgpio
    mv usr/lib/python3/dist-packages/_lgpio{.cpython*,}.so
    printf '%s\n' 'Package: python3-lgpio' 'Status: install ok installed' 'Version: 0' \
        'Architecture: arm64' 'Maintainer: none' 'Description: a stand-in' '' >>var/lib/dpkg/status
fi

cd "$out"
mke2fs -q -t ext4 -d "$WORK/root" root.img 3G
mkfs.vfat -C boot.img 32768
mcopy -i boot.img "$here/config.txt" ::
rm -rf "$WORK"
