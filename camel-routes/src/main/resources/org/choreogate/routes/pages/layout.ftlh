<#macro page title refresh=false>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<#if refresh><meta http-equiv="refresh" content="5"></#if>
<link rel="icon" href="data:,">
<title>${title} · Choreogate</title>
<style><#include "style.css" parse=false></style>
</head>
<body>
<header>
<a href="/"><strong>Choreogate</strong></a>
<#if mayDeploy><a href="/upload<#if environment??>?environment=${environment}</#if>">Upload</a></#if>
<#if isAdmin><a href="/audit">Audit log</a></#if>
<#if user??><@form "/logout">${user.name} (${user.role})<button>Log out</button></@form></#if>
</header>
<main>
<#if environment??><nav><a href="/">Environments</a> / <#if title != environment><a href="/environments/${environment}">${environment}</a> /</#if></nav></#if>
<#nested>
</main>
</body>
</html>
</#macro>

<#macro form action class="" files=false>
<form method="post" action="${action}" class="${class}"<#if files> enctype="multipart/form-data"</#if>><input type="hidden" name="form-key" value="${formKey}"><#nested></form>
</#macro>

<#macro badge value><span class="badge ${value}">${value}</span></#macro>

<#macro when time><time datetime="${time}">${"${time}"[0..18]?replace("T", " ")} UTC</time></#macro>

<#macro outcome admission>${{"clear": "admitted", "waived": "admitted under a waiver", "annotate-only": "admitted, as the environment only annotates", "override": "admitted by an emergency override", "refused": "refused"}[admission]}</#macro>

<#macro older rows><#if rows?size == pageSize && rows?has_content><p><a href="?before=${rows?last.id}">Older</a></p></#if></#macro>

<#macro history decisions>
<div class="wide"><table>
<thead><tr><th>Change</th><th>Verdict</th><th>Outcome</th><th>By</th><th>When</th></tr></thead>
<#list decisions as entry>
<tr><td><a href="/environments/${environment}/decisions/${entry.id}">${entry.summary}</a></td><td><@badge entry.verdict/></td><td><@outcome entry.admission/></td><td>${entry.actor}</td><td><@when entry.time/></td></tr>
</#list>
</table></div>
</#macro>
