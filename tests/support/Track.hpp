// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "io/Entries.hpp"
#include "thermal/Conduction.hpp"
#include "thermal/Pool.hpp"

#include <nlohmann/json.hpp>

namespace meltTrack
{

constexpr double roomTemperature = 293.15;

// Planes whose spacing grows by `ratio` from the first cell to the last.
std::vector<double> planes(double from, double to, int cells, double ratio = 1);

// Sets one condition on all of the domain's faces that look to a side.
void setSide(Domain& domain, int side, const Boundary& boundary);

// The DED case of docs/validation.md: its properties, and its half model.
Json dedProperties();
Domain dedDomain(double cellSize, const Box& plate = {{0, 0, -5e-3}, {40e-3, 15e-3, 0}});

// k = 20 W/mK and a diffusivity of 5e-6 m2/s, with no sources.
Json constantProperties();

// A process on a domain with its solver, from a uniform temperature.
struct Track
{
    Track(const Json& properties, Domain mesh, double initialTemperature = roomTemperature);

    double temperatureAt(const Cell& cell) const
    {
        return solver.temperature(domain.grid().cells().index(cell));
    }
    Pool pool() const
    {
        return measurePool(part, solver.time(), domain.grid().cells(), solver.temperatures());
    }

    Process process;
    Domain domain;
    Part part;
    Conduction solver;
};

} // namespace meltTrack
