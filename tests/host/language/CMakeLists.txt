bh_test(language_test SOURCES language_test.cpp USES bh_language)
add_dependencies(language_test bh_kb)
