# The template of `banyan report`. Chart.js 3 or 4 comes from the system, and nothing else needs it.
find_file(BANYAN_CHART_JS NAMES chart.min.js chart.umd.js
          PATHS /usr/share/javascript/chart.js /usr/share/nodejs/chart.js/dist
          DOC "Chart.js as one script for browsers")
set(template ${PROJECT_BINARY_DIR}/share/banyan/page.html)
if(BANYAN_CHART_JS)
  file(GLOB sources CONFIGURE_DEPENDS script/*.js)
  add_custom_command(
    OUTPUT ${template}
    COMMAND ${BANYAN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.py ${BANYAN_CHART_JS} ${template}
    DEPENDS assemble.py page.html page.css ${sources} ${BANYAN_CHART_JS}
    VERBATIM)
  add_custom_target(bh_page_template DEPENDS ${template})
else()
  message(WARNING "Chart.js was not found, so `banyan report` will not work. "
                  "Install libjs-chart.js, or set BANYAN_CHART_JS.")
  add_custom_target(bh_page_template)
endif()

target_sources(banyan_program PRIVATE bh_json_rules.c bh_page.c bh_page_data.c bh_page_rules.c)
add_dependencies(banyan_program bh_page_template)
