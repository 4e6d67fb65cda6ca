# Only the report uses it.
if(PLPLOT_FOUND)
  add_part(player/*.c)
  foreach(file player.html player.css data.js camera.js stamps.js draw.js controls.js)
    string(REPLACE . _ name ${file})
    embed(throng embedded_${name} bench/player/${file})
  endforeach()
endif()
