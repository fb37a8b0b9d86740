# shellcheck shell=bash
# Makes private conda environments inside the checkout. ./Allrun, ./Alltest and .ci/run source this.

# Prints the path of a package manager, after downloading micromamba into $1 if there is none.
findPackageManager() {
    local folder=$1 name platform address
    for name in micromamba mamba conda; do
        if type -P "$name"; then return; fi
    done
    if [ ! -x "$folder/micromamba" ]; then
        case "$(uname -m)" in
            x86_64) platform=linux-64 ;;
            *) platform="linux-$(uname -m)" ;;
        esac
        address=${MELTTRACK_MICROMAMBA_URL:-https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform}
        echo "No micromamba, mamba or conda on PATH: downloading $address" >&2
        mkdir -p "$folder"
        if ! curl --fail --silent --show-error --location --output "$folder/micromamba.part" "$address"; then
            echo "The download failed. Install curl or micromamba, or set MELTTRACK_MICROMAMBA_URL." >&2
            return 1
        fi
        chmod +x "$folder/micromamba.part"
        mv "$folder/micromamba.part" "$folder/micromamba"
    fi
    echo "$folder/micromamba"
}

# makeEnvironment PREFIX FILE: does nothing if PREFIX was made from the same FILE.
makeEnvironment() {
    local prefix=$1 file=$2 manager
    if cmp -s "$file" "$prefix/installed.yml"; then return; fi
    manager=$(findPackageManager "$(dirname "$prefix")/.env-micromamba") || return
    echo "Making a private environment in $prefix from $file with $manager."
    echo "This downloads packages from conda-forge, once; delete that folder to undo it."
    rm -rf "$prefix"
    # Not every conda knows --yes here.
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --prefix "$prefix" --file "$file" || return
    cp "$file" "$prefix/installed.yml"
}

# Makes the private environment unless the user has sourced an OpenFOAM, and enters it.
setUp() {
    local root=$1
    case $root in
        *[[:space:]]*)
            echo "OpenFOAM cannot build in \"$root\": move the checkout to a path without blanks." >&2
            return 1
            ;;
    esac
    if [ -z "${WM_PROJECT_DIR:-}" ] || [ "$WM_PROJECT_DIR" = "$root/.env" ]; then
        makeEnvironment "$root/.env" "${MELTTRACK_ENVIRONMENT:-$root/etc/environment.yml}" || return
        # conda-forge's OpenFOAM lacks the folder in which -parallel looks.
        [ -d "$root/.env/lib/sys-mpich" ] || ln -sfn mpich-3.3 "$root/.env/lib/sys-mpich"
    fi
    # shellcheck source=etc/bashrc
    . "$root/etc/bashrc"
}

# Installs ParaView unless it is on PATH, and as root on Debian the virtual display that it needs.
setUpParaView() {
    local root=$1
    if ! type -P pvbatch >/dev/null; then
        makeEnvironment "$root/.env-paraview" "$root/etc/environment-paraview.yml" || return
    fi
    if [ -n "${DISPLAY:-}" ] || type -P xvfb-run >/dev/null; then return; fi
    if [ "$EUID" = 0 ] && type -P apt-get >/dev/null; then
        echo "Installing the system's packages xvfb and xauth, for ParaView."
        apt-get -qq update && apt-get -qq install --yes --no-install-recommends xvfb xauth
    else
        echo "Warning: no display and no xvfb-run, so the tests that render may fail." >&2
    fi
}
