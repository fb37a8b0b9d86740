// SPDX-License-Identifier: GPL-3.0-or-later
#include "thermal/measure/LineSamples.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace meltTrack
{

namespace
{

// In Newton's form, which a search can evaluate without dividing.
class Polynomial
{
public:
    explicit Polynomial(Samples samples) : terms_(std::move(samples))
    {
        for (std::size_t order = 1; order < terms_.size(); ++order)
        {
            for (std::size_t i = terms_.size() - 1; i >= order; --i)
            {
                terms_[i].value = (terms_[i].value - terms_[i - 1].value) /
                                  (terms_[i].position - terms_[i - order].position);
            }
        }
    }

    double operator()(double position) const
    {
        double sum = 0;
        for (std::size_t i = terms_.size(); i-- > 0;)
        {
            sum = terms_[i].value + sum * (position - terms_[i].position);
        }
        return sum;
    }

private:
    Samples terms_;
};

} // namespace

double interpolate(const Samples& samples, double position)
{
    return Polynomial(samples)(position);
}

Samples smoothed(const Samples& samples)
{
    using Values = std::array<double, Samples::static_capacity>;
    const auto dot = [](const Values& a, const Values& b)
    { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); };
    Values values{};
    std::array<Values, 3> basis{};
    for (std::size_t i = 0; i < samples.size(); ++i)
    {
        const double x = samples[i].position - samples[0].position;
        values[i] = samples[i].value;
        basis[0][i] = 1;
        basis[1][i] = x;
        basis[2][i] = x * x;
    }
    Values fit{};
    const auto addProjection = [&](Values& sum, const Values& of, const Values& onto, double sign)
    {
        const double factor = sign * dot(of, onto) / dot(onto, onto);
        std::ranges::transform(sum, onto, sum.begin(),
                               [&](double a, double b) { return a + factor * b; });
    };
    for (std::size_t order = 0; order < basis.size(); ++order)
    {
        for (std::size_t lower = 0; lower < order; ++lower)
        {
            addProjection(basis[order], basis[order], basis[lower], -1);
        }
        addProjection(fit, values, basis[order], 1);
    }
    return {{samples[0].position, fit[0]},
            {samples[1].position, fit[1]},
            {samples[2].position, fit[2]}};
}

double crossing(const Samples& samples, double level, double inside, double outside)
{
    constexpr int halvings = 16;
    const Polynomial curve(samples);
    for (int i = 0; i < halvings; ++i)
    {
        const double middle = (inside + outside) / 2;
        (curve(middle) > level ? inside : outside) = middle;
    }
    return (inside + outside) / 2;
}

} // namespace meltTrack
