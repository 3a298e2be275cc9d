<svg xmlns="http://www.w3.org/2000/svg" class="sequence" role="img" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="12">
<title>Sequence diagram: ${lines?map(line -> line.label)?join(", ")}</title>
<rect width="100%" height="100%" fill="#fff"/>
<#list lifelines as party>
<path d="M${party.x} 32V${height}" stroke="#b6bfca"/>
<rect x="${party.x - party.width / 2}" y="4" width="${party.width}" height="28" rx="4" fill="${party.concerned?then('#fff1d6', '#eef1f5')}" stroke="${party.concerned?then('#b7791f', '#8793a1')}"/>
<text x="${party.x}" y="22" text-anchor="middle" fill="#1c2530">${party.name}</text>
</#list>
<#list lines as line>
<#assign colour = (line.kind == "fault" || line.kind == "trouble")?then("#b42318", "#1c2530") back = (line.to > line.from)?then(-8, 8)>
<#if line.kind == "gap" || line.kind == "action">
<rect y="${line.y - 16}" width="100%" height="18" fill="#fff"/>
<text x="${line.from}" y="${line.y - 3}" fill="#55606e">${line.label}</text>
<#else>
<#assign self = line.from == line.to>
<path d="M${line.from} <#if self>${line.y - 12}h20v12h-20<#else>${line.y}H${line.to}</#if>" fill="none" stroke="${colour}"<#if line.kind == "trouble"> stroke-dasharray="2 3"<#elseif line.kind != "request"> stroke-dasharray="5 3"</#if>/>
<path d="M${line.to} ${line.y}l${back} -4v8z" fill="${colour}"/>
<text x="${self?then(line.from + 26, (line.from + line.to) / 2)}" y="${line.y - 6}"<#if !self> text-anchor="middle"</#if> fill="${colour}" stroke="#fff" stroke-width="4" paint-order="stroke">${line.label}</text>
</#if>
</#list>
</svg>
