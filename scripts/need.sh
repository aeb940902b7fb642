#!/bin/sh
# Installs the named programs from the system's package manager, if they are missing.
set -eu
PATH="$PATH:/usr/sbin"

has() {
    for program in "$@"; do
        command -v "$program" >/dev/null && return 0
    done
    return 1
}

has_font() { fc-list -q "$1" 2>/dev/null; }

apt='' dnf='' brew=''
want() { apt="$apt $1" dnf="$dnf $2" brew="$brew $3"; }

for need in "$@"; do
    case "$need" in
    redis) has redis-server || want redis-server redis redis ;;
    chromium) has chromium chromium-browser google-chrome || want chromium chromium chromium ;;
    chromium-shell) # It halves the browser tests' time. Only Debian packages it.
        has chromium-headless-shell || ! grep -qsx ID=debian /etc/os-release ||
            want chromium-headless-shell '' '' ;;
    chromium87) /usr/bin/python3 -c "import PyQt5.QtWebEngineWidgets" 2>/dev/null ||
        want python3-pyqt5.qtwebengine python3-qt5-webengine pyqt@5 ;;
    fonts) # Those of tests/browser/fonts.conf and tests/server/test_pictures.py.
        has_font "DejaVu Sans" || want fonts-dejavu-core dejavu-sans-fonts font-dejavu
        has_font "Noto Sans CJK JP" ||
            want fonts-noto-cjk google-noto-sans-cjk-fonts font-noto-sans-cjk
        has_font "Noto Sans Tamil" ||
            want fonts-noto-core google-noto-sans-tamil-fonts font-noto-sans-tamil
        has_font "Noto Color Emoji" ||
            want fonts-noto-color-emoji google-noto-color-emoji-fonts font-noto-color-emoji
        ;;
    node) has npm || want "nodejs npm" "nodejs npm" node ;;
    nginx) has nginx || want nginx-light nginx nginx ;;
    openssl) has openssl || want openssl openssl openssl ;;
    systemd) has systemd-analyze || want systemd systemd systemd ;;
    webkit) has WebKitWebDriver || want webkit2gtk-driver webkitgtk6.0 webkitgtk ;;
    xvfb) has Xvfb || want xvfb xorg-x11-server-Xvfb xorg-server ;;
    *) echo "need.sh doesn't know $need" >&2 && exit 2 ;;
    esac
done
[ -n "$apt" ] || exit 0

sudo=''
[ "$(id -u)" = 0 ] || sudo=sudo
if has apt-get; then
    echo "Installing with apt-get:$apt"
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $apt >/dev/null
elif has dnf; then
    echo "Installing with dnf:$dnf"
    $sudo dnf install -y -q $dnf
elif has brew; then
    echo "Installing with Homebrew:$brew"
    brew install $brew
else
    echo "Install these with your package manager, then try again:$apt" >&2
    exit 1
fi
