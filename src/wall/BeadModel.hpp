// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Columns.hpp"
#include "sizeModels/commands/Commands.hpp"
#include "study/CaseTemplate.hpp"
#include "thermal/beads/Bead.hpp"

namespace meltTrack
{

// A size model, joined to the case of one bead by the columns of a sweepDict.
class BeadModel
{
public:
    using Settings = std::vector<double>; // the model's inputs, in its units

    BeadModel(const CommandLine& line, const CaseTemplate& original, const Entries& sweepDict);

    const SizeModel& model() const { return model_; }

    // The fewest beads that span a width, and the settings at which they come closest to it.
    std::pair<int, Settings> span(double width) const;

    // Of the case's shape, with the sizes that the model foresees.
    Bead beadAt(const Settings& settings) const;

    // To the case's entries.
    Json changesAt(const Settings& settings) const;

private:
    Settings settingsFor(double beadWidth) const;
    const MappedColumn* column(const std::string& name) const;
    std::size_t outputOf(std::string_view result) const;

    const CaseTemplate* original_;
    SizeModel model_;
    SearchSpace space_;
    Settings fixed_;
    Entries map_;
    std::vector<MappedColumn> columns_;
    std::size_t width_ = 0;
    std::size_t height_ = 0;
};

} // namespace meltTrack
