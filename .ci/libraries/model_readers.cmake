# Assimp's readers of FBX and glTF 1, and Draco's decoder. Both are unity builds, which take a fraction of the time.

set(code ${SOURCES}/assimp/code)
file(GLOB sources ${code}/Common/*.cpp ${code}/CApi/CInterfaceIOWrapper.cpp ${code}/Material/*.cpp
  ${code}/AssetLib/FBX/*.cpp ${code}/AssetLib/glTF/*.cpp ${code}/PostProcessing/MakeVerboseFormat.cpp
  ${code}/PostProcessing/ArmaturePopulate.cpp ${code}/PostProcessing/ProcessHelper.cpp
  ${code}/PostProcessing/ValidateDataStructure.cpp)
list(FILTER sources EXCLUDE REGEX "/([A-Za-z]*Export[A-Za-z]*|ZipArchiveIOSystem|Subdivision|StandardShapes)\\.cpp$")
add_library(assimp STATIC ${sources})
set_target_properties(assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH parent)
  cmake_path(GET parent FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
# Their names, or those of the Windows headers that they bring, clash with their neighbours'.
set_source_files_properties(${code}/AssetLib/FBX/FBXParser.cpp ${code}/AssetLib/FBX/FBXImporter.cpp
  ${code}/Common/DefaultIOSystem.cpp ${code}/Common/DefaultLogger.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The other readers, and the steps after reading that it can compile without, are turned off by name.
file(READ ${code}/Common/ImporterRegistry.cpp readers)
file(READ ${code}/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${readers} ${steps}")
list(REMOVE_DUPLICATES left_out)
list(FILTER left_out EXCLUDE REGEX "_NO_(FBX|GLTF|GLTF1|ARMATUREPOPULATE|VALIDATEDS)_")
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
  RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)

block()
  file(STRINGS ${SOURCES}/assimp/CMakeLists.txt line REGEX "^PROJECT\\(Assimp VERSION")
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version "${line}")
  set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
  set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
  set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
  set(ASSIMP_PACKAGE_VERSION 0)
  set(GIT_COMMIT_HASH 0)
  configure_file(${SOURCES}/assimp/revision.h.in assimp/revision.h)
endblock()
target_include_directories(assimp PRIVATE ${code} ${SOURCES}/assimp ${SOURCES}/assimp/contrib/rapidjson/include
  ${PROJECT_BINARY_DIR}/assimp)
target_link_libraries(assimp INTERFACE z)
install_package(assimp assimp assimp::assimp)

set(code ${SOURCES}/draco/src/draco)
file(GLOB_RECURSE sources ${code}/attributes/*.cc ${code}/compression/*.cc ${code}/core/*.cc ${code}/mesh/*.cc
  ${code}/metadata/*.cc ${code}/point_cloud/*.cc)
list(FILTER sources EXCLUDE REGEX
  "/[a-z0-9_]*(_test|encod|builder|stripifier|cleanup|splitter|equivalent|mesh_utils|cycle_timer)[a-z0-9_]*\\.cc$")
add_library(draco STATIC ${sources} ${code}/core/encoder_buffer.cc)
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(draco PRIVATE ${SOURCES}/draco/src)
# Its transcoder would need Eigen, and the rest of the library.
file(READ ${headers}/draco/draco_features.h features)
string(REPLACE "#define DRACO_TRANSCODER_SUPPORTED" "" features "${features}")
file(WRITE ${headers}/draco/draco_features.h "${features}")
install_package(draco draco draco::draco)
