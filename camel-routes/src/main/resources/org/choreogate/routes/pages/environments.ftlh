<#import "layout.ftlh" as ui>
<@ui.page "Environments">
<h1>Environments</h1>
<#if "${user.role}" == "partner">
<#list environments><ul><#items as entry><li><a href="/environments/${entry.name}/reports/${user.party?url}">The report for ${user.party} in ${entry.name}</a></li></#items></ul><#else><p>There is no report for you yet.</p></#list>
<#else>
<#list environments>
<table>
<thead><tr><th>Name</th><th>Live deployments</th><th>Mode</th><th></th></tr></thead>
<#items as entry>
<tr><td><a href="/environments/${entry.name}">${entry.name}</a></td><td>${entry.deployments}</td><td>${entry.mode}</td><td><a href="/environments/${entry.name}/violations">Violations</a></td></tr>
</#items>
</table>
<#else>
<p>There is none yet. An environment is made by its first <#if mayDeploy><a href="/upload">upload</a><#else>upload</#if>.</p>
</#list>
</#if>
</@ui.page>
