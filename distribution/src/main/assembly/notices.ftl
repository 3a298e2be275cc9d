Choreogate comes with these libraries, unchanged, in lib/. Each is under its own licence. A library's jar holds the
licence texts and notices that its authors ship, and its sources are published under the same Maven coordinates.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.name!library.artifactId} (${library.groupId}:${library.artifactId}:${library.version})
<#if library.url??>
    ${library.url}
</#if>
<#if !library.licenses?has_content>
    ${entry.getValue()?join(", ")}
</#if>
<#list library.licenses as licence>
    ${licence.name!}<#if licence.url??>: ${licence.url}</#if>
</#list>
</#list>
