// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/inverse/Window.hpp"

#include "sizeModels/inverse/Defects.hpp"

#include <algorithm>

namespace meltTrack
{

Window::Window(const SizeModel& model, const WindowPlan& plan) : settings(steps * steps, plan.fixed)
{
    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        for (const auto& [input, step] :
             {std::pair{plan.speed.index, row % steps}, {plan.power.index, row / steps}})
        {
            settings[row][input] = std::lerp(plan.bounds[input][0], plan.bounds[input][1],
                                             static_cast<double>(step) / (steps - 1));
        }
    }
    forecast = model.predict(settings);

    for (std::size_t row = 0; row < settings.size(); ++row)
    {
        const auto inMetres = [&](const Role& role)
        {
            const Size& size = forecast.sizes[role.index][row];
            return Size{role.column.toCase(size.value), role.column.toCase(size.lower),
                        role.column.toCase(size.upper), size.unmelted};
        };
        const auto pair = [&](const Role& first, const Role& second)
        {
            return SizePair{inMetres(first), inMetres(second),
                            model.correlation(first.index, second.index)};
        };
        lackOfFusion.push_back(chanceOfLackOfFusion(pair(plan.width, plan.depth), plan.hatch,
                                                    plan.layer,
                                                    plan.depthIsBelowLayer ? plan.layer : 0));
        keyhole.push_back(chanceOfRatioAbove(pair(plan.depth, plan.width), plan.keyholeRatio));
        balling.push_back(
            model.knowsBalling() ? forecast.balling[row]
            : plan.length ? chanceOfBalling(inMetres(*plan.length), pair(plan.width, plan.depth),
                                            {pair(*plan.length, plan.width).correlation,
                                             pair(*plan.length, plan.depth).correlation},
                                            plan.ballingRatio)
                          : NAN);
        risk.push_back(std::min(1.0, lackOfFusion[row] + keyhole[row] +
                                         (std::isnan(balling[row]) ? 0 : balling[row])));
        safe.push_back(risk[row] <= plan.mostRisk && forecast.outside[row] == 0 ? 1 : 0);

        const auto rank = [&](std::size_t i)
        {
            return std::tuple(-safe[i], -safe[i] * settings[i][plan.speed.index],
                              forecast.outside[i], risk[i]);
        };
        best = std::ranges::min(best, row, {}, rank);
    }
}

} // namespace meltTrack
