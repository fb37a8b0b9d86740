// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "fit/LeastSquares.hpp"
#include "io/Entries.hpp"

namespace meltTrack
{

// Fills a section of a model file; Entries reads it back. Finish a section before its next sibling.
class Record
{
public:
    explicit Record(Json& node) : node_(&node) {}

    Record section(const std::string& key) const;
    void set(const std::string& key, double value) const;
    void set(const std::string& key, std::string_view word) const;
    void set(const std::string& key, const std::vector<double>& values) const;
    void set(const std::string& key, const std::vector<std::string>& words) const;
    void set(const std::string& key, const Matrix& rows) const;

private:
    Json* node_;
};

// One row or more, each of `columns` numbers. Blanks are NaN.
Matrix storedRows(const Entries& stored, const std::string& key, std::size_t columns,
                  bool mayHaveBlanks = false);

} // namespace meltTrack
