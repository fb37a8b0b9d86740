// SPDX-License-Identifier: GPL-3.0-or-later
#include "wall/BeadModel.hpp"

#include "io/Error.hpp"
#include "study/Settings.hpp"
#include "study/SweepDesign.hpp"
#include "thermal/Process.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace meltTrack
{

BeadModel::BeadModel(const CommandLine& line, const CaseTemplate& original,
                     const Entries& sweepDict)
    : original_(&original),
      model_(SizeModel::load(line.files.front())),
      space_(model_),
      fixed_(fixedInputs(line, model_)),
      map_(sweepDict.section("columns")),
      columns_(readSweepColumns(sweepDict)),
      width_(outputOf("beadWidth")),
      height_(outputOf("beadHeight"))
{
    space_.bounds = boundsOption(line, model_);
    space_.tolerance = 0.002;
    checkEntries(columns_, map_, original);
}

std::pair<int, BeadModel::Settings> BeadModel::span(double width) const
{
    const Bead widest = beadAt(settingsFor(width));
    const double beyondFirst = (width * (1 - space_.tolerance) - widest.width) / widest.flatHatch();
    const int beads = 1 + static_cast<int>(std::max(std::ceil(beyondFirst), 0.0));
    return {beads, settingsFor(width / (1 + (beads - 1) * widest.flatHatch() / widest.width))};
}

BeadModel::Settings BeadModel::settingsFor(double beadWidth) const
{
    Wish wish{fixed_, std::vector<double>(model_.outputNames().size(), NAN)};
    wish.targets[width_] = column(model_.outputNames()[width_])->toUser(beadWidth);
    return findSettings(model_, space_, wish).best;
}

Bead BeadModel::beadAt(const Settings& settings) const
{
    const Forecast forecast = model_.predict({settings}, false);
    const auto inMetres = [&](std::size_t output)
    {
        const std::string& name = model_.outputNames()[output];
        const double size = column(name)->toCase(forecast.sizes[output][0].value);
        if (!(size > 1e-5) || size > 0.1)
        {
            map_.reject(name, fmt::format("would be {:.3g} m. Is its scale right?", size));
        }
        return size;
    };
    Bead bead = Process::read(original_->properties()).sources.front().bead.value_or(Bead{});
    bead.width = inMetres(width_);
    bead.height = inMetres(height_);
    return bead;
}

Json BeadModel::changesAt(const Settings& settings) const
{
    Json changes = Json::object();
    for (std::size_t input = 0; input < settings.size(); ++input)
    {
        const std::string& name = model_.inputNames()[input];
        if (const MappedColumn* mapped = column(name); mapped != nullptr && !mapped->entry.empty())
        {
            changes[mapped->entry] = mapped->toCase(settings[input]);
        }
        else if (std::isnan(fixed_[input]))
        {
            map_.reject(name, "is an input of the model, and so needs an entry. If the case has "
                              "none for it, -fix it");
        }
    }
    return changes;
}

const MappedColumn* BeadModel::column(const std::string& name) const
{
    const auto found = std::ranges::find_if(columns_, [&](const MappedColumn& mapped)
                                            { return boost::iequals(mapped.name, name); });
    return found == columns_.end() ? nullptr : &*found;
}

std::size_t BeadModel::outputOf(std::string_view result) const
{
    const Names& names = model_.outputNames();
    for (std::size_t output = 0; output < names.size(); ++output)
    {
        if (const MappedColumn* mapped = column(names[output]);
            mapped != nullptr && mapped->result == result)
        {
            checkResult(*mapped, *original_);
            return output;
        }
    }
    fail("sweepDict's `columns` do not say which of the model's outputs ({0}) is the {1}; give it "
         "`result {1}`",
         fmt::join(names, ", "), result);
}

} // namespace meltTrack
