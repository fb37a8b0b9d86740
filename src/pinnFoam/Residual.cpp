// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/Residual.hpp"

namespace meltTrack
{

namespace
{

constexpr int tableIntervals = 4096;

enum TableRow
{
    enthalpyIntercept,
    enthalpySlope,
    temperatureIntercept,
    temperatureSlope,
    resistivityRow,
    tableRows
};

// An error weighs less where it is hot, but not in proportion: the pool still counts most.
Tensor errorWeight(const Tensor& rise, double floor)
{
    return rise.abs().sqrt_().add_(floor).square_().reciprocal_();
}

} // namespace

Residual::Residual(const ProcessWindow& window, const Scales& scales)
{
    const Material& material = *window.process().material;
    const double initialEnthalpy = material.enthalpyAt(window.initialTemperature());
    const double initialPotential = material.potential(initialEnthalpy);

    // The span of the material's own table, beyond which it is straight.
    const std::vector<double>& potentials = material.potentialTable().startValue;
    lowestRise_ = (potentials.front() - initialPotential) / scales.potential;
    const double spacing =
        (potentials.back() - potentials.front()) / scales.potential / tableIntervals;
    inverseSpacing_ = 1 / spacing;

    std::vector<double> enthalpies;
    std::vector<double> temperatures;
    for (int i = 0; i <= tableIntervals; ++i)
    {
        const double enthalpy =
            material.enthalpyAtPotential(potentials.front() + i * spacing * scales.potential);
        enthalpies.push_back(enthalpy - initialEnthalpy);
        temperatures.push_back(material.temperature(enthalpy));
    }
    const EvenTable enthalpy(lowestRise_, spacing, enthalpies);
    const EvenTable temperature(lowestRise_, spacing, temperatures);
    const Tensor slope = at::tensor(temperature.slope);
    table_ = at::stack({at::tensor(enthalpy.intercept), at::tensor(enthalpy.slope),
                        at::tensor(temperature.intercept), slope, slope / scales.potential},
                       1)
                 .to(at::kFloat);
}

Tensor Residual::lookUp(const Tensor& rise) const
{
    const Tensor interval =
        (rise - lowestRise_).mul_(inverseSpacing_).nan_to_num_().clamp_(0, tableIntervals - 1);
    return table_.index_select(0, interval.to(at::kLong)).t();
}

Loss Residual::operator()(const Tensor& rises, const Tensor& coefficients) const
{
    const Tensor columns = coefficients.t();
    const Tensor now = rises.select(1, 0);
    const Tensor atNow = lookUp(now);
    const Tensor atLater = lookUp(rises.select(1, laterPoint));

    // H is straight in u within an interval of the table, so all but the surface loss is linear.
    const Tensor weights = coefficients.slice(1, 0, stencilPoints).clone();
    weights.select(1, 0).addcmul_(columns[enthalpyWeightNow], atNow[enthalpySlope]);
    weights.select(1, laterPoint).addcmul_(columns[enthalpyWeightLater], atLater[enthalpySlope]);
    const Tensor balance = (weights * rises)
                               .sum(1)
                               .addcmul_(columns[enthalpyWeightNow], atNow[enthalpyIntercept])
                               .addcmul_(columns[enthalpyWeightLater], atLater[enthalpyIntercept])
                               .add_(columns[constantColumn]);

    const SurfaceLoss<Tensor> surface{columns[convectionColumn], columns[radiationColumn],
                                      columns[gainColumn], columns[depthPerAreaColumn]};
    const Tensor temperature =
        at::addcmul(atNow[temperatureIntercept], atNow[temperatureSlope], now);
    const auto [loss, lossSlope] = surface.withSlope(temperature, atNow[resistivityRow]);
    balance.add_(loss);
    weights.select(1, 0).addcmul_(lossSlope, atNow[temperatureSlope]);

    const Tensor weighted = errorWeight(now, 0.01).mul_(balance).div_(rises.size(0));
    return {weighted.dot(balance).item<double>(), weights.mul_((2 * weighted).unsqueeze(1))};
}

Loss labelLoss(const Tensor& rises, const Tensor& labelled)
{
    const Tensor error = rises - labelled;
    const Tensor weighted = errorWeight(labelled, 0.1).mul_(error).div_(rises.size(0));
    return {weighted.dot(error).item<double>(), 2 * weighted};
}

} // namespace meltTrack
