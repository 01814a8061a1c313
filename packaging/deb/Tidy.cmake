# Gives the staged files what Debian's policy asks beyond an installation.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/banyan COPYONLY)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
set(changelog ${share}/doc/banyan/changelog)
file(WRITE ${changelog} "banyan (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * Package banyan ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")

file(GLOB manuals ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9nf ${changelog} ${manuals} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr COMMAND_ERROR_IS_FATAL ANY)

file(GLOB_RECURSE archives ${CPACK_TEMPORARY_DIRECTORY}/usr/lib/*.a)
execute_process(COMMAND strip --strip-debug -D -R .comment ${archives} COMMAND_ERROR_IS_FATAL ANY)
