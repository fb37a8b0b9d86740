// SPDX-License-Identifier: GPL-3.0-or-later
#include "fuzz/Harness.hpp"
#include "sizeModels/SizeModel.hpp"

void meltTrack::readInput(std::string_view input)
{
    isAccepted(
        [&]
        {
            const SizeModel model = SizeModel::load(saved("model.json", input));
            model.predict({model.knownRows().inputs.front()});
        });
}
