// SPDX-License-Identifier: GPL-3.0-or-later
#include "functionObjects/coolingTime/coolingTime.H"

#include "io/Error.hpp"
#include "meltCase/Failure.H"

#include "addToRunTimeSelectionTable.H"

namespace Foam::functionObjects
{

using namespace meltTrack;

defineTypeNameAndDebug(coolingTime, 0);
addToRunTimeSelectionTable(functionObject, coolingTime, dictionary);

coolingTime::coolingTime(const word& name, const Time& runTime, const dictionary& dict)
    : fvMeshFunctionObject(name, runTime, dict)
{
    orExit([&] { start(dict); });
}

void coolingTime::start(const dictionary& dict)
{
    const Entries entries = ownEntries(dict, {"upper", "lower"});
    const double upper = entries.numberOr("upper", 1473.15, meltTrack::Range::kelvin);
    const double lower = entries.numberOr("lower", 1073.15, meltTrack::Range::kelvin);
    if (lower >= upper)
    {
        entries.reject("lower", fmt::format("must lie below upper, which is {:g} K", upper));
    }
    const Recorders* solver = recordersFor(mesh_, name());
    if (solver == nullptr)
    {
        return;
    }
    record_ = &solver->cooling(upper, lower);
    copies_ = solver->matter().part().copies();
    table_ = std::make_unique<TimeTable>(
        mesh_, name(), typeName, dict,
        fmt::format("Metal that has just cooled from {:g} to {:g} K (s, m3)", upper, lower),
        std::vector<std::string>{"mean", "shortest", "longest", "volume"});
    for (const auto& [file, values] : fields())
    {
        if (const tmp<volScalarField> stored = findField(mesh_, file); stored && time_.value() > 0)
        {
            *values = onTiles(stored());
        }
    }
}

// A second function object, for other temperatures, must not write over the first one's fields.
std::array<std::pair<word, TiledField<double>*>, 2> coolingTime::fields() const
{
    const word suffix = name() == typeName ? word() : word::validate("." + name());
    return {{{typeName + suffix, &record_->duration}, {"coolingStart" + suffix, &record_->start}}};
}

bool coolingTime::execute()
{
    if (record_ != nullptr && time_.writeTime())
    {
        for (const auto& [file, values] : fields())
        {
            orExit([&, &name = file, &field = *values]
                   { writeField(mesh_, name, dimTime, [&](Slot slot) { return field[slot]; }); });
        }
    }
    return true;
}

bool coolingTime::write()
{
    if (const Cooling::Summary cooled = record_ ? record_->summarise() : Cooling::Summary{};
        cooled.volume > 0)
    {
        table_->addRow({cooled.mean, cooled.shortest, cooled.longest, copies_ * cooled.volume});
    }
    return true;
}

} // namespace Foam::functionObjects
