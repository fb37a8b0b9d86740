# Makes the programs and libraries in STAGE look for ours beside themselves, and not in BUILD.
file(GLOB binaries ${STAGE}/bin/* ${STAGE}/lib/*)
foreach(binary ${binaries})
    file(RPATH_CHANGE FILE ${binary} OLD_RPATH ${BUILD}/lib NEW_RPATH "$ORIGIN/../lib")
endforeach()
