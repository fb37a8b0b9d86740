# The conda package:  rattler-build build --recipe etc/conda --output-dir /tmp/channel
package:
  name: melttrackfoam
  version: "0.1.0"

source:
  path: ../..

build:
  number: 0
  # wmake expects the compiler and OpenFOAM in one environment.
  merge_build_and_host_envs: true
  script:
    - ./Allwmake -prefix="$PREFIX"
    - home=$PREFIX/share/meltTrackFoam
    - mkdir -p "$PREFIX/etc/conda/env_vars.d"
    - >-
      printf '{"MELTTRACK_DIR": "%s", "WM_PROJECT_SITE": "%s"}\n' "$home" "$home"
      >"$PREFIX/etc/conda/env_vars.d/melttrackfoam.json"

# The versions are those of etc/environment.yml.
requirements:
  build:
    - gxx_linux-64 16.*
    - gxx 16.*
    - make
    - cmake 4.4.*
    - ninja
  host:
    - openfoam 2412.*
    - libtorch 2.13.* cpu_generic*
    - libopenblas * *openmp*
    - eigen 5.0.*
    - libhwy 1.4.*
    - libboost-headers 1.91.*
    - nlohmann_json 3.12.*
    - fmt 12.1.*
    - libzip 1.*
    - pugixml 1.*
  run:
    - openfoam 2412.*
    - libtorch 2.13.* cpu_generic*
    - libopenblas * *openmp*
    - gnuplot 6.0.*
    - libgcc >=16
    - libstdcxx >=16

tests:
  - script:
      - cp -r "$MELTTRACK_DIR/tutorials/ded/singleTrack" track
      - cd track
      - blockMesh >log.blockMesh
      - meltTrackFoam
      - test -s postProcessing/meltPool/0/meltPool.dat
      - pinnTrain -help

about:
  summary: Melt pools in metal additive manufacturing, from an OpenFOAM solver and a physics-informed network
  license: GPL-3.0-or-later
  license_file: LICENSE
