// SPDX-License-Identifier: GPL-3.0-or-later
#include "fit/Random.hpp"
#include "io/Json.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

namespace
{

Json& anyNodeOf(Json& node, Random& random)
{
    if (!node.is_structured() || node.empty() || random.below(8) == 0)
    {
        return node;
    }
    return anyNodeOf(*std::next(node.begin(), static_cast<int>(random.below(node.size()))), random);
}

void changeOneNode(Json& root, Random& random)
{
    static const Json oddValues = Json::parse(R"([null, true, "", "x", [], {}, [[]], [0, 0, 0],
        0, -1, 0.5, 1, 2, 17, 1e3, 3e9, 1e19, 1e300, -1e300, 1e-300])");
    Json other =
        random.below(4) == 0 ? anyNodeOf(root, random) : oddValues[random.below(oddValues.size())];
    Json& node = anyNodeOf(root, random);
    if (node.is_structured() && !node.empty() && random.below(2) == 0)
    {
        node.erase(std::next(node.begin(), static_cast<int>(random.below(node.size()))));
    }
    else if (node.is_array() && !node.empty() && random.below(2) == 0)
    {
        node.push_back(Json(node.back()));
    }
    else
    {
        node = std::move(other);
    }
}

} // namespace

} // namespace meltTrack

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

// Changed bytes seldom leave valid JSON, so most changes are made to its values.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed)
{
    meltTrack::Random random(seed);
    if (random.below(4) != 0)
    {
        auto root = meltTrack::Json::parse(data, data + size, nullptr, false);
        if (root.is_object())
        {
            meltTrack::changeOneNode(root, random);
            return root.dump().copy(data, room);
        }
    }
    return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming)
