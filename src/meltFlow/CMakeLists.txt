add_library(meltFlow SHARED
    Bubbles.cpp
    Cubes.cpp
    Curvature.cpp
    Flow.cpp
    FlowHistory.cpp
    FlowSetup.cpp
    FlowState.cpp
    HeatConduction.cpp
    HeatKernel.cpp
    Momentum.cpp
    Optics.cpp
    ParticleFile.cpp
    Plic.cpp
    PowderBed.cpp
    Pressure.cpp
    Rays.cpp
    Skin.cpp
    SurfaceForces.cpp
    SurfaceHeat.cpp
    TrackFiles.cpp
    TrackShape.cpp
    Transport.cpp
)
target_link_libraries(meltFlow PUBLIC meltThermal PRIVATE Eigen3::Eigen hwy::hwy)
