# The private environment that ./Allrun and ./Alltest make in .env/
channels:
  - conda-forge
dependencies:
  - openfoam=2412
  - libtorch=2.13.*=cpu_generic*  # 2.14 does not install beside OpenFOAM
  - libopenblas=*=*openmp*  # keeps to one thread inside our own threads
  - gxx_linux-64=16
  - gxx=16
  - make
  - cmake=4.4
  - ninja
  - ccache
  - eigen=5.0
  - libhwy=1.4
  - libboost-headers=1.91
  - nlohmann_json=3.12
  - fmt=12.1  # held by LibTorch
  - libzip=1
  - pugixml=1
  - gnuplot=6.0
  - gtest=1.17  # held by RapidCheck
  - rapidcheck
