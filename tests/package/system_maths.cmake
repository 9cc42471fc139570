# Fails if a run could call the system's sines, powers and the like, whose last bits differ between systems. Use
# core/geometry/maths in their place. CTest gives it NM, the LIBRARIES to check, and a CONTROL that does call them.
cmake_minimum_required(VERSION 3.25)

function(inexact_calls library result)
  execute_process(COMMAND ${NM} --undefined-only --print-file-name ${library} OUTPUT_VARIABLE symbols
    COMMAND_ERROR_IS_FATAL ANY)
  set(names "a?sinh?|a?cosh?|a?tanh?|atan2|sincos|exp|exp2|exp10|expm1|log|log2|log10|log1p|pow|hypot|cbrt|erfc?|[lt]gamma|cabs|carg")
  string(REGEX MATCHALL "[^/\n]* U _*(${names})[fl]?(_finite|_stret)?\n" calls "${symbols}")
  list(JOIN calls "" calls)
  set(${result} "${calls}" PARENT_SCOPE)
endfunction()

inexact_calls(${CONTROL} calls)
if(NOT calls MATCHES "sin")
  message(FATAL_ERROR "This check is blind: it missed the sines in ${CONTROL}")
endif()
foreach(library IN LISTS LIBRARIES)
  inexact_calls(${library} calls)
  if(calls)
    message(FATAL_ERROR "These call the system's maths, perhaps through glm. Use core/geometry/maths:\n${calls}")
  endif()
endforeach()
