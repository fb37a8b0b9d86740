// SPDX-License-Identifier: GPL-3.0-or-later
#include "pinnFoam/core/Archive.hpp"

#include <torch/csrc/jit/serialization/pickle.h>

#include <fstream>

namespace meltTrack
{

std::vector<char> ArchiveFormat::pack(const Tensors& tensors) const
{
    c10::Dict<std::string, Tensor> entries;
    entries.insert(name, numberTensor(version));
    for (const auto& [key, tensor] : tensors)
    {
        entries.insert(key, tensor);
    }
    return torch::jit::pickle_save(entries);
}

Tensors ArchiveFormat::read(const std::filesystem::path& file) const
{
    const auto fault = [&](const std::string& cause)
    { return std::runtime_error(file.string() + ": " + cause); };
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(file, missing);
    if (missing)
    {
        throw fault("cannot be read: " + missing.message());
    }
    constexpr std::uintmax_t largestInMegabytes = 8000;
    if (size > largestInMegabytes * 1'000'000)
    {
        throw fault("is larger than the limit of " + std::to_string(largestInMegabytes) + " MB");
    }
    std::vector<char> bytes(size);
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    Tensors tensors;
    try
    {
        for (const auto& entry : torch::jit::pickle_load(bytes).toGenericDict())
        {
            tensors[entry.key().toStringRef()] = entry.value().toTensor();
        }
    }
    catch (const std::exception&)
    {
        throw fault(std::string("is truncated, or is not a ") + name);
    }
    const auto stamp = tensors.extract(name);
    if (!stamp || stamp.mapped().numel() != 1)
    {
        throw fault(std::string("is not a ") + name);
    }
    if (stamp.mapped().item<double>() > version)
    {
        throw fault("is from a later release; upgrade MeltTrackFoam");
    }
    return tensors;
}

Tensors storeOptions(const LearningOptions& options)
{
    Tensors stored;
    LearningOptions::forEach(options, [&](const char* name, auto value)
                             { stored[name] = numberTensor(static_cast<double>(value)); });
    return stored;
}

LearningOptions storedOptions(const Tensors& stored)
{
    LearningOptions options;
    LearningOptions::forEach(options, [&]<class Value>(const char* name, Value& value)
                             { value = static_cast<Value>(stored.at(name).item().toDouble()); });
    return options;
}

} // namespace meltTrack
