// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/ShapeFit.hpp"

#include "fit/LeastSquares.hpp"
#include "io/Error.hpp"

namespace meltTrack
{

namespace
{

PlacedBead placed(Bead::Shape shape, double centre, double width, double height)
{
    // Beyond a half circle an arc would overhang, which the solver does not lay.
    return {{shape, width, shape == Bead::Shape::arc ? std::min(height, width / 2) : height},
            centre};
}

std::vector<double> misfitsOf(const PlacedBead& bead, const Section& section)
{
    std::vector<double> misfits(section.across.size());
    for (std::size_t i = 0; i < misfits.size(); ++i)
    {
        misfits[i] = bead.heightAt(section.across[i]) - section.heights[i];
    }
    return misfits;
}

// Noise and wetting blur the toe itself, so the foot of the flank is extended to the plate.
double toeOf(const Section& section, int side)
{
    return std::clamp(2 * section.crossing(0.08, side) - section.crossing(0.16, side),
                      section.across.front(), section.across.back());
}

PlacedBead fitted(const PlacedBead& start, const Section& section)
{
    const auto beadAt = [&](std::span<const double> shares)
    {
        return placed(start.bead.shape, start.centre + (shares[0] - 0.5) * start.bead.width,
                      start.bead.width * std::exp2(2 * shares[1] - 1),
                      start.bead.height * std::exp2(2 * shares[2] - 1));
    };
    const Misfits misfits = [&](std::span<const double> shares)
    { return misfitsOf(beadAt(shares), section); };
    return beadAt(
        leastSquares(misfits, {0.5, 0.5, 0.49}, {.probe = 1e-5, .smallestMove = 1e-7}).values);
}

} // namespace

double PlacedBead::heightAt(double across) const
{
    return std::abs(across - centre) < bead.width / 2 ? bead.heightAt(across - centre) : 0;
}

double PlacedBead::meanSquareError(const Section& section) const
{
    return sumOfSquares(misfitsOf(*this, section)) / static_cast<double>(section.across.size());
}

std::vector<ShapeFit> fitShapes(const Section& section)
{
    const double left = toeOf(section, -1);
    const double right = toeOf(section, 1);
    const double top = section.heights[section.top()];
    if (!(top > 0 && right > left))
    {
        fail("nothing stands out from the plate");
    }
    std::vector<ShapeFit> fits;
    for (const auto shape : {Bead::Shape::parabola, Bead::Shape::cosine, Bead::Shape::arc})
    {
        const PlacedBead threePoint = placed(shape, (left + right) / 2, right - left, top);
        const PlacedBead best = fitted(threePoint, section);
        fits.push_back(
            {best, best.meanSquareError(section), threePoint, threePoint.meanSquareError(section)});
    }
    std::ranges::stable_sort(fits, {}, &ShapeFit::mse);
    return fits;
}

const std::vector<std::string>& shapeNames()
{
    static const std::vector<std::string> names{"box", "parabola", "cosine", "arc"};
    return names;
}

} // namespace meltTrack
