// SPDX-License-Identifier: GPL-3.0-or-later
#include "study/Command.hpp"

#include "io/Error.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace meltTrack
{

CommandResult runCommand(std::vector<std::string> arguments)
{
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i)
    {
        pointers[i] = arguments[i].data();
    }
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
    {
        fail("cannot run {}: {}", arguments.front(), std::strerror(errno));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int fault =
        posix_spawnp(&child, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;)
    {
        output.append(buffer.data(), count);
    }
    close(ends[0]);
    if (fault != 0)
    {
        fail("cannot run {}: {}", arguments.front(), std::strerror(fault));
    }
    int status = 1;
    waitpid(child, &status, 0);
    return {status == 0, output};
}

} // namespace meltTrack
