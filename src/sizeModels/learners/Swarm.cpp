// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Swarm.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr int particleCount = 40;
constexpr int generations = 100;
constexpr double firstInertia = 0.9;
constexpr double lastInertia = 0.3;
constexpr double pull = 2;

// With these pulls a swarm flies apart unless its speed is capped.
constexpr double topSpeed = 0.2;

struct Particle
{
    std::vector<float> position;
    std::vector<double> velocity;
    std::vector<float> best{};
    double leastFitness = INFINITY;
};

} // namespace

SwarmResult flySwarm(const std::function<double(const std::vector<float>&)>& fitness,
                     std::size_t dimensions, Random& random)
{
    const auto judge = [&](Particle& particle)
    {
        if (const double value = fitness(particle.position);
            value < particle.leastFitness || particle.best.empty())
        {
            particle.leastFitness = value;
            particle.best = particle.position;
        }
    };
    std::vector<Particle> swarm(particleCount,
                                {std::vector<float>(dimensions), std::vector<double>(dimensions)});
    for (Particle& particle : swarm)
    {
        std::ranges::generate(particle.position, [&] { return 2 * random.uniform() - 1; });
        judge(particle);
    }
    Particle leader = std::ranges::min(swarm, {}, &Particle::leastFitness);
    std::vector<double> history(generations);
    for (int generation = 0; generation < generations; ++generation)
    {
        const double inertia =
            std::lerp(firstInertia, lastInertia, generation / (generations - 1.0));
        for (Particle& particle : swarm)
        {
            for (std::size_t i = 0; i < dimensions; ++i)
            {
                const double own = random.uniform() * (particle.best[i] - particle.position[i]);
                const double shared = random.uniform() * (leader.best[i] - particle.position[i]);
                particle.velocity[i] = std::clamp(
                    inertia * particle.velocity[i] + pull * (own + shared), -topSpeed, topSpeed);
                particle.position[i] += static_cast<float>(particle.velocity[i]);
            }
            judge(particle);
        }
        leader = *std::ranges::min_element(swarm, {}, &Particle::leastFitness);
        history[generation] = leader.leastFitness;
    }
    return {leader.best, history};
}

} // namespace meltTrack
