<#macro show map own="">
<#if map.edges?has_content>
<#if (map.omitted > 0)><p class="soft">The ${map.edges?size} calls with the gravest verdicts are shown, and ${map.omitted} are not. A deployment's page shows its own.</p></#if>
<div class="card wide">
<svg class="graph" role="group" aria-label="Which process calls which" width="${map.width - 40}" height="${map.height}" viewBox="-20 -6 ${map.width - 40} ${map.height}">
<#list map.edges as edge>
<#assign x1 = edge.from.x + 180 y1 = edge.from.y + 22 x2 = edge.to.x y2 = edge.to.y + 22>
<g class="${edge.verdict}"><title>${edge.from.process} calls ${edge.to.process}: ${edge.verdict}</title>
<#if (x2 - x1 > 0 && x2 - x1 < 100)>
<path d="M${x1} ${y1}C${x1 + 40} ${y1} ${x2 - 45} ${y2} ${x2 - 8} ${y2}"/>
<#else>
<#-- It passes other columns in the gap between two rows. -->
<path stroke-linejoin="round" d="M${x1} ${y1}h10l6 6V${y2 + 29}H${x2 - 18}V${y2}h10"/>
</#if>
<path class="head" d="M${x2} ${y2}l-9 -5v10z"/></g>
</#list>
<#list map.nodes as node>
<a href="/environments/${environment}/deployments/${node.deployment}"<#if node.deployment == own> class="own"</#if>><title>${node.process} in ${node.deployment}</title>
<rect x="${node.x}" y="${node.y}" width="180" height="44" rx="6"/>
<text x="${node.x + 10}" y="${node.y + 19}">${node.process?truncate_c(19, "…")}</text><text x="${node.x + 10}" y="${node.y + 35}">in ${node.deployment?truncate_c(23, "…")}</text></a>
</#list>
</svg>
</div>
<h2>Compatibility</h2>
<p class="soft">How each caller fared with each provider when the two were last checked together, waivers aside.</p>
<div class="wide"><table class="matrix">
<thead><tr><th>Caller ↓ Provider →</th><#list map.providers as provider><th scope="col">${provider.process}<small>${provider.deployment}</small></th></#list></tr></thead>
<#list map.callers as caller>
<tr><th scope="row">${caller.process}<small>${caller.deployment}</small></th>
<#list map.providers as provider><td><#list map.between(caller, provider) as edge><a class="badge ${edge.verdict}" href="/environments/${environment}/decisions/${edge.decision}">${edge.verdict}</a></#list></td></#list></tr>
</#list>
</table></div>
<#else>
<p class="soft">No live process here calls another.</p>
</#if>
</#macro>
