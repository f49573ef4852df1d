# Gives the targets Foley::Shared and Foley::Static. It belongs in lib/cmake/Foley, under a folder that can be moved.

if(TARGET Foley::Shared)
  return()
endif()
get_filename_component(_foley "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(Foley::Shared SHARED IMPORTED)
set_target_properties(Foley::Shared PROPERTIES
  IMPORTED_LOCATION "${_foley}/lib/${CMAKE_SHARED_LIBRARY_PREFIX}foley_capi${CMAKE_SHARED_LIBRARY_SUFFIX}"
  IMPORTED_IMPLIB "${_foley}/lib/foley_capi.dll.lib"
  IMPORTED_NO_SONAME TRUE
  INTERFACE_INCLUDE_DIRECTORIES "${_foley}/include")

add_library(Foley::Static STATIC IMPORTED)
set_target_properties(Foley::Static PROPERTIES
  IMPORTED_LOCATION "${_foley}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}foley_capi${CMAKE_STATIC_LIBRARY_SUFFIX}"
  INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARY_LIST@"
  INTERFACE_INCLUDE_DIRECTORIES "${_foley}/include")
unset(_foley)
