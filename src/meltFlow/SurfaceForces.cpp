// SPDX-License-Identifier: GPL-3.0-or-later
#include "meltFlow/SurfaceForces.hpp"

#include <Eigen/LU>

namespace meltTrack
{

double recoilPressure(const FlowSetup& setup, const Skin::Patch& patch)
{
    // Of the saturated vapour's pressure (Anisimov, 1968).
    constexpr double recoilShare = 0.54;
    const std::optional<Vapour>& vapour = setup.material().vapour();
    return vapour ? recoilShare * vapour->pressure(patch.temperature) : 0;
}

Vec3 marangoniAcceleration(const FlowState& state, const Skin& skin, const Skin::Patch& patch)
{
    const FlowSetup& setup = *state.setup;
    const Eigen::Vector3d normal(patch.normal.data());
    const double tension = setup.liquid.tensionAt(patch.temperature);

    // A least-squares gradient in the tangent plane, which stays bounded with few neighbours.
    Eigen::Matrix3d moments = normal * normal.transpose() + 0.01 * Eigen::Matrix3d::Identity();
    Eigen::Vector3d rises = Eigen::Vector3d::Zero();
    neighbourhood.forEach(
        [&](const Cell& step)
        {
            const Skin::Patch* other = skin.find(patch.cell + setup.cubes.offset(step));
            if (other != nullptr && dot(other->normal, patch.normal) > 0)
            {
                Eigen::Vector3d away(step[0], step[1], step[2]);
                away -= away.dot(normal) * normal;
                moments += away * away.transpose();
                rises += away * (setup.liquid.tensionAt(other->temperature) - tension);
            }
        });
    const Eigen::Vector3d found =
        moments.inverse() * rises * patch.area /
        (setup.liquid.density * setup.cubes.width() * setup.cubes.width());
    return {found[0], found[1], found[2]};
}

} // namespace meltTrack
