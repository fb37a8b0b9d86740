// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace meltTrack
{

// A fault whose message is written for the user.
class Error : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args)
{
    throw Error(fmt::format(message, std::forward<Args>(args)...));
}

// Runs an action, and says where its error arose.
template <class Action>
decltype(auto) inContext(std::string_view where, const Action& action)
{
    try
    {
        return action();
    }
    catch (const Error& fault)
    {
        fail("{}: {}", where, fault.what());
    }
}

} // namespace meltTrack
