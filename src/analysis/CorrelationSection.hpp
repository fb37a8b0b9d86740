// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "analysis/NamedRows.hpp"
#include "analysis/Page.hpp"
#include "sizeModels/Dataset.hpp"

namespace meltTrack
{

// Pearson and MIC between every two columns. Returns them as a table, too.
NamedRows addCorrelationSection(Page& page, const Dataset& data);

} // namespace meltTrack
