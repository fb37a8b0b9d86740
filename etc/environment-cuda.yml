# OpenFOAM with LibTorch for NVIDIA GPUs; see docs/gpu.md. The rest is as in environment.yml.
channels:
  - conda-forge
dependencies:
  - openfoam=2412
  - libtorch=2.10.*=cuda130_mkl*
  - cuda-version=13.0
  - cuda-nvcc  # LibTorch's CMake files ask for these
  - cuda-libraries-dev
  - cuda-nvtx-dev
  - gxx_linux-64=15  # the newest that cuda-nvcc accepts
  - gxx=15
  - make
  - cmake=4.4
  - ninja
  - ccache
  - eigen=5.0
  - libhwy=1.4
  - libboost-headers=1.91
  - nlohmann_json=3.12
  - fmt=12.1
  - libzip=1
  - pugixml=1
  - gnuplot=6.0
  - gtest=1.17
  - rapidcheck
