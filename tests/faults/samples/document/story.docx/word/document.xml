<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
<w:p><w:r><w:t>katumi </w:t><w:noBreakHyphen/></w:r><w:hyperlink><w:r><w:t>zuta</w:t></w:r></w:hyperlink><w:r><w:footnoteReference/><w:t> pira</w:t><w:tab/><w:t>silanut</w:t></w:r></w:p>
<w:p><w:r><w:t>maki </w:t><w:fldChar w:fldCharType="begin"/><w:instrText>PAGE</w:instrText><w:t>4</w:t><w:fldChar w:fldCharType="end"/></w:r><w:fldSimple w:instr="TOC"><w:r><w:t>lupa</w:t></w:r></w:fldSimple>
<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:r><w:t>quvi</w:t></w:r></w:sdt></w:p>
<Fallback><w:p><w:r><w:t>silanut</w:t></w:r></w:p></Fallback>
</w:body></w:document>
