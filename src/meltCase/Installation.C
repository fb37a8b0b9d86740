// SPDX-License-Identifier: GPL-3.0-or-later
// Does for our own programs what etc/bashrc does for a shell, in case that was not sourced. It
// runs as the library loads, because OpenFOAM needs all of it to open a case.
#include "OSspecific.H"

#include <dlfcn.h>

#include <filesystem>

namespace
{

// The folder that holds etc/, in an install or above a checkout's build folder.
std::string findHome()
{
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&findHome), &library);
    for (const char* place : {"../share/meltTrackFoam", "../.."})
    {
        std::error_code missing;
        const std::filesystem::path home = std::filesystem::canonical(
            std::filesystem::canonical(library.dli_fname, missing).parent_path() / place, missing);
        if (std::filesystem::exists(home / "etc" / "materials", missing))
        {
            return home;
        }
    }
    return "";
}

bool enterInstallation()
{
    // Without this, OpenFOAM takes -case "a b" for the folder ab.
    Foam::fileName::allowSpaceInFileName = 1;

    const std::string home = findHome();
    for (const char* variable : {"MELTTRACK_DIR", "WM_PROJECT_SITE"})
    {
        std::error_code missing;
        if (!std::filesystem::is_directory(Foam::getEnv(variable).c_str(), missing))
        {
            Foam::setEnv(variable, home, true);
        }
    }
    return true;
}

[[maybe_unused]] const bool isEntered = enterInstallation();

} // namespace
