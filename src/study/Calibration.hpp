// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/LeastSquares.hpp"
#include "study/CalibrationPlan.hpp"

namespace meltTrack
{

struct Calibration
{
    std::vector<double> shares;
    Matrix covariance;             // of the shares
    bool errorsAreAssumed = false; // too few readings to tell their scatter

    // Of each reading: with the starting values, and with the fitted ones.
    std::vector<double> before;
    std::vector<double> after;

    std::vector<Verdict> verdicts; // of each experiment
};

Calibration calibrate(const CalibrationPlan& plan, const Study& study);

// Prints the result, and writes its tables and plot into <case>/calibration.
void reportCalibration(const CalibrationPlan& plan, const Calibration& result,
                       const Path& caseFolder);

// Writes the fitted values into the case. Its files as they were go to previous/.
void applyCalibration(const CalibrationPlan& plan, const Calibration& result,
                      const CaseTemplate& original);

} // namespace meltTrack
